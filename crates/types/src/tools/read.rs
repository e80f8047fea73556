use ts_rs::TS;

use crate::markers::Unknown;

/// `Read`: reads text, an image, a notebook or a PDF.
#[derive(TS)]
#[ts(optional_fields)]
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
#[derive(TS)]
#[ts(tag = "type", rename_all = "snake_case")]
pub enum FileReadOutput {
    #[ts(optional_fields, rename_all = "camelCase")]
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
    #[ts(optional_fields, rename_all = "camelCase")]
    Parts {
        file: PdfPages,
        first_page: Option<u32>,
        pages: Option<Vec<PdfPage>>,
    },
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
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
    #[ts(optional, type = "'utf16be' | 'utf32le' | 'not_utf8' | 'nul' | 'utf16le_odd_length'")]
    not_text: Option<String>,
}

#[derive(TS)]
pub struct ArtifactSourceRead {
    slug: String,
    ver: String,
}

#[derive(TS)]
enum ImageType {
    #[ts(rename = "image/jpeg")]
    Jpeg,
    #[ts(rename = "image/png")]
    Png,
    #[ts(rename = "image/gif")]
    Gif,
    #[ts(rename = "image/webp")]
    Webp,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ImageFile {
    base64: String,
    r#type: ImageType,
    /// In bytes.
    original_size: u32,
    dimensions: Option<ImageDimensions>,
}

/// In pixels, before and after scaling for the model.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct ImageDimensions {
    original_width: Option<u32>,
    original_height: Option<u32>,
    display_width: Option<u32>,
    display_height: Option<u32>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct NotebookFile {
    file_path: String,
    cells: Vec<Unknown>,
    /// Set if `cells` is not all of them.
    part: Option<NotebookPart>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct NotebookPart {
    /// Counted from 1.
    first_cell: u32,
    total_cells: u32,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct PdfFile {
    file_path: String,
    base64: String,
    /// In bytes.
    original_size: u32,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct PdfPages {
    file_path: String,
    /// In bytes.
    original_size: u32,
    count: u32,
    /// Holds the images until the PostToolUse hooks are done.
    output_dir: String,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PdfPage {
    /// Empty if there is an `error`.
    base64: String,
    media_type: ImageType,
    error: Option<String>,
}
