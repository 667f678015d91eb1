//! The master key encrypts one data key, and that encrypts the secrets. So a rotation rewrites a
//! single row, and the server can keep running through it.

use anyhow::{Context, Result, bail, ensure};

use crate::base::{Config, Secret};
use crate::db::{Conn, Db, sql};
use crate::vault::{MasterKeyFile, Vault, random_secret};

const SCOPE: &str = "keyring";
const MIN_KEY_CHARACTERS: usize = 32;

pub(super) async fn unlock(db: &Db, config: &Config) -> Result<Vault> {
    let mut conn = db.write(SCOPE).await?;
    let data_key = data_key(&mut conn, config).await?;
    conn.commit().await?;
    Ok(Vault::new(&data_key)?)
}

/// Replaces the master key. `keep` must store the new one; until it has, both keys work.
pub async fn rotate(db: &Db, config: &Config, keep: impl FnOnce(&Secret) -> std::io::Result<()>) -> Result<()> {
    let master_key = random_secret::<32>()?;
    let mut conn = db.write(SCOPE).await?;
    let data_key = data_key(&mut conn, config).await?;
    let sealed = store(&mut conn, &master_key, &data_key).await?;
    conn.commit().await?;
    keep(&master_key)?;
    sql!("DELETE FROM data_keys WHERE sealed <> $1", sealed).execute(&mut db.read()).await?;
    Ok(())
}

async fn data_key(conn: &mut Conn, config: &Config) -> Result<Secret> {
    let file = MasterKeyFile::in_folder(&config.data);
    let path = file.path();
    let stored: Vec<(Vec<u8>,)> = sql!("SELECT sealed FROM data_keys").all(conn).await?;
    let given = match &config.master_key {
        Some(key) => Some(key.clone()),
        None => file.read().with_context(|| format!("cannot read {}", path.display()))?,
    };
    let master_key = match given {
        Some(key) => key,
        None if stored.is_empty() => {
            let key = random_secret::<32>()?;
            file.write(&key)?;
            key
        }
        None => bail!(
            "the master key is missing, and this database's secrets need it. \
             Put it back at {}, or set COUNTERSIGN_MASTER_KEY",
            path.display()
        ),
    };

    if stored.is_empty() {
        let length = master_key.expose().trim().len();
        ensure!(length >= MIN_KEY_CHARACTERS, "the master key needs at least {MIN_KEY_CHARACTERS} random characters");
        let data_key = random_secret::<32>()?;
        store(conn, &master_key, &data_key).await?;
        return Ok(data_key);
    }
    let master = Vault::new(&master_key)?;
    stored.iter().find_map(|(sealed,)| master.open(SCOPE, sealed)).with_context(|| {
        format!(
            "the master key is not the one this database was made with. Check COUNTERSIGN_MASTER_KEY and {}",
            path.display()
        )
    })
}

async fn store(conn: &mut Conn, master_key: &Secret, data_key: &Secret) -> Result<Vec<u8>> {
    let sealed = Vault::new(master_key)?.seal(SCOPE, data_key)?;
    sql!("INSERT INTO data_keys (sealed) VALUES ($1)", &sealed).execute(conn).await?;
    Ok(sealed)
}
