use super::layout::Layout;
use super::{Home, Runner};
use crate::ops::Platform;
use crate::sandbox::{Process, probe_command};

/// Whether this system can confine programs, as shown by running a probe in a real sandbox.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Confinement {
    Proven,
    /// It cannot, and a server admin chose to run without.
    Waived,
    Impossible(String),
}

impl Confinement {
    pub async fn of(platform: &Platform) -> Self {
        let test = || async {
            match self_test(platform).await {
                Ok(()) => Self::Proven,
                Err(_) if platform.config.allow_unconfined => Self::Waived,
                Err(cause) => Self::Impossible(format!("{cause:#}")),
            }
        };
        platform.shared::<Runner>().confinement.get_or_init(test).await.clone()
    }
}

async fn self_test(platform: &Platform) -> anyhow::Result<()> {
    // `doctor` may be testing beside the server.
    let home = Home::of(platform, &format!("self-test-{}", std::process::id()));
    let mut layout = Layout::new(platform, &home, true)?;
    layout.spec.command = probe_command(&layout.spec.lock);
    let mut said = String::new();
    let status =
        Process::spawn(&platform.config.executable, &layout.spec)?.wait(|line| line.clone_into(&mut said)).await?;
    home.erase().await?;
    anyhow::ensure!(status.success(), "{said}");
    Ok(())
}
