//! The `Read` tool.

use crate::wire::*;

/// `Read`: reads text, an image, a notebook or a PDF.
#[wire(export)]
pub struct FileReadInput {
    /// Meant to be absolute.
    file_path: String,
    /// The first line to read.
    offset: Option<f64>,
    /// How many lines.
    limit: Option<f64>,
    /// Of a PDF, such as `3` or `1-5`. At most 20.
    pages: Option<String>,
    /// Read past the usual limit on size.
    allow_large: Option<bool>,
}

/// What was read. `type` tells the kind of file.
#[wire(export)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum FileReadOutput {
    Text {
        file: TextFile,
        /// Set if the file is the saved source of an artifact.
        artifact_read: Option<ArtifactSourceRead>,
    },
    Image {
        file: ImageFile,
    },
    Notebook {
        file: NotebookFile,
    },
    Pdf {
        file: PdfFile,
    },
    /// Pages of a PDF, as images.
    Parts {
        file: PdfPages,
        first_page: Option<u32>,
        pages: Option<Vec<PdfPage>>,
    },
}

#[wire(camelCase)]
pub struct TextFile {
    file_path: String,
    /// Without line numbers.
    content: String,
    /// In `content`.
    num_lines: u32,
    start_line: u32,
    /// In the file.
    total_lines: u32,
    /// The file was too long, and this is its beginning.
    truncated_by_token_cap: Option<bool>,
    /// Why Edit and Write would refuse the file.
    #[one_of("utf16be", "utf32le", "not_utf8", "nul", "utf16le_odd_length")]
    not_text: Option<NotTextReason>,
}

#[wire]
pub struct ArtifactSourceRead {
    slug: String,
    ver: String,
}

#[wire(camelCase)]
pub struct ImageFile {
    base64: String,
    #[one_of("image/jpeg", "image/png", "image/gif", "image/webp")]
    r#type: ImageType,
    /// In bytes.
    original_size: u32,
    dimensions: Option<ImageDimensions>,
}

/// In pixels, before and after scaling for the model.
#[wire(camelCase)]
pub struct ImageDimensions {
    original_width: Option<u32>,
    original_height: Option<u32>,
    display_width: Option<u32>,
    display_height: Option<u32>,
}

#[wire(camelCase)]
pub struct NotebookFile {
    file_path: String,
    cells: Vec<Value>,
    /// Set if `cells` is not all of them.
    part: Option<NotebookPart>,
}

#[wire(camelCase)]
pub struct NotebookPart {
    /// Counted from 1.
    first_cell: u32,
    total_cells: u32,
}

#[wire(camelCase)]
pub struct PdfFile {
    file_path: String,
    base64: String,
    /// In bytes.
    original_size: u32,
}

#[wire(camelCase)]
pub struct PdfPages {
    file_path: String,
    /// In bytes.
    original_size: u32,
    count: u32,
    /// Holds the images until the PostToolUse hooks are done.
    output_dir: String,
}

#[wire(camelCase)]
pub struct PdfPage {
    /// Empty if there is an `error`.
    base64: String,
    media_type: ImageType,
    error: Option<String>,
}
