//! The embedded database of `js/host`: one redb table of sorted keys and values, both text.

use std::sync::{Arc, PoisonError, RwLock};

use napi::bindgen_prelude::{ToNapiValue, TypeName};
use napi_derive::napi;
use redb::{DatabaseError, ReadableDatabase, TableDefinition};

use super::job::{Job, Promised, Refusal};

const TABLE: TableDefinition<&str, &str> = TableDefinition::new("host");
/// redb's default is 1 GiB, and the system caches the file as well.
const CACHE_BYTES: usize = 8 << 20;

/// Creates the file if there is none. Refuses, with the code `DATABASE_IN_USE`, one that is open elsewhere.
#[napi(ts_return_type = "Promise<Database>")]
pub fn open_database(path: String) -> Promised<Database> {
    Job::start(move || {
        let database = redb::Builder::new().set_cache_size(CACHE_BYTES).create(path).map_err(|error| {
            let code = matches!(error, DatabaseError::DatabaseAlreadyOpen).then_some("DATABASE_IN_USE");
            Refusal { message: error.to_string(), code }
        })?;
        // A table exists from its first write.
        write(&database, &[], &[])?;
        Ok::<_, Refusal>(Database(Arc::new(RwLock::new(Some(database)))))
    })
}

#[napi]
pub struct Database(Arc<RwLock<Option<redb::Database>>>);

#[napi]
impl Database {
    /// At most `limit` rows, with keys from `start` and before `end`.
    #[napi(ts_return_type = "Promise<[string, string][]>")]
    pub fn range(&self, start: String, end: String, limit: u32) -> Promised<Vec<(String, String)>> {
        self.job(move |database| {
            let table = database.begin_read()?.open_table(TABLE)?;
            let rows = table.range(start.as_str()..end.as_str())?.take(limit as usize);
            rows.map(|row| Ok(row.map(|(key, value)| (key.value().into(), value.value().into()))?)).collect()
        })
    }

    /// Removes each range of keys and then sets `rows`, as one step that is on disk when it resolves.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn write(&self, removed: Vec<(String, String)>, rows: Vec<(String, String)>) -> Promised<()> {
        self.job(move |database| write(database, &removed, &rows))
    }

    /// Frees the file, once the reads and writes that are under way have ended.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn close(&self) -> Promised<()> {
        let database = self.0.clone();
        Job::start(move || {
            database.write().unwrap_or_else(PoisonError::into_inner).take();
            Ok::<_, Refusal>(())
        })
    }
}

impl Database {
    fn job<T>(
        &self,
        work: impl FnOnce(&redb::Database) -> Result<T, redb::Error> + Send + 'static,
    ) -> Promised<T>
    where
        T: ToNapiValue + TypeName + Send + 'static,
    {
        let database = self.0.clone();
        Job::start(move || {
            let database = database.read().unwrap_or_else(PoisonError::into_inner);
            work(database.as_ref().ok_or(redb::Error::DatabaseClosed)?)
        })
    }
}

fn write(
    database: &redb::Database,
    removed: &[(String, String)],
    rows: &[(String, String)],
) -> Result<(), redb::Error> {
    let mut transaction = database.begin_write()?;
    // Otherwise the first start after a crash would check the whole file.
    transaction.set_quick_repair(true);
    let mut table = transaction.open_table(TABLE)?;
    for (start, end) in removed {
        table.retain_in(start.as_str()..end.as_str(), |_, _| false)?;
    }
    for (key, value) in rows {
        table.insert(key.as_str(), value.as_str())?;
    }
    drop(table);
    Ok(transaction.commit()?)
}

impl From<redb::Error> for Refusal {
    fn from(error: redb::Error) -> Self {
        Self { message: error.to_string(), code: None }
    }
}
