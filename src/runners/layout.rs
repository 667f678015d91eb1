use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use super::Home;
use super::toolchain::Toolchain;
use crate::net::{EgressProxy, Host, Outlet};
use crate::ops::Platform;
use crate::sandbox::{Limits, Mount, Relay, Spec};

/// Not 3128, which a plugin may need for a host of its own.
const PROXY_PORT: u16 = 61_080;

/// Builds a sandbox's [`Spec`], answering how each path and port looks from inside.
pub(super) struct Layout {
    pub(super) spec: Spec,
}

impl Layout {
    pub(super) fn new(platform: &Platform, home: &Home, confined: bool) -> io::Result<Self> {
        let scratch = if confined { PathBuf::from("/tmp") } else { home.folder("tmp")? };
        let env = [
            ("HOME", text(&scratch)),
            ("TMPDIR", text(&scratch)),
            ("LANG", "C.UTF-8".to_owned()),
            ("PATH", "/usr/bin:/bin".to_owned()),
        ];
        Ok(Self {
            spec: Spec {
                confined,
                command: Vec::new(),
                env: env.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
                working_folder: scratch,
                files: BTreeMap::new(),
                mounts: Vec::new(),
                hidden: platform.config.data.clone(),
                root: home.folder("root")?,
                lock: home.path("lock"),
                ingress: None,
                egress: None,
                detours: Vec::new(),
                talks: false,
                limits: Limits::default(),
            },
        })
    }

    /// Makes the interpreter visible, and the first word of the command.
    pub(super) fn interpreted_by(mut self, toolchain: &Toolchain) -> Self {
        self.spec.mounts.extend(toolchain.folders().map(Mount::shared));
        self.spec.command.push(text(&toolchain.executable));
        self.search_first(toolchain.executable.parent().unwrap_or(Path::new("/")));
        self
    }

    pub(super) fn search_first(&mut self, programs: &Path) {
        self.set("PATH", format!("{}:/usr/bin:/bin", programs.display()));
    }

    pub(super) fn set(&mut self, variable: &str, value: impl Into<String>) {
        self.spec.env.insert(variable.to_owned(), value.into());
    }

    pub(super) fn readable(&mut self, outside: PathBuf, inside: &str) -> PathBuf {
        self.show(Mount { outside, inside: inside.into(), writable: false })
    }

    pub(super) fn writable(&mut self, outside: PathBuf, inside: &str) -> PathBuf {
        self.show(Mount { outside, inside: inside.into(), writable: true })
    }

    /// `usual` in a network of the sandbox's own, else one that is free on the host.
    pub(super) fn port(&self, usual: u16) -> io::Result<u16> {
        if self.spec.confined {
            Ok(usual)
        } else {
            Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port())
        }
    }

    /// Gives the sandbox its one way out, which is open while the proxy lives.
    pub(super) fn egress(
        &mut self,
        home: &Home,
        outlet: impl Into<Outlet>,
        admits: impl Fn(&str, u16) -> bool + Send + Sync + 'static,
    ) -> io::Result<EgressProxy> {
        let sockets = home.folder("egress")?;
        let proxy = EgressProxy::start(&sockets.join("socket"), outlet.into(), admits)?;
        let relay =
            Relay { socket: self.readable(sockets, "/run/egress").join("socket"), port: self.port(PROXY_PORT)? };
        for variable in ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"] {
            self.set(variable, format!("http://127.0.0.1:{}", relay.port));
        }
        self.spec.egress = Some(relay);
        Ok(proxy)
    }

    /// Lets it reach these hosts and no other, also by a plain connection.
    pub(super) fn reach(
        &mut self,
        home: &Home,
        outlet: impl Into<Outlet>,
        hosts: Vec<Host>,
        on_blocked: impl Fn(Host) + Send + Sync + 'static,
    ) -> io::Result<EgressProxy> {
        // The web's ports always lead to the proxy, so that an attempt on them is noticed.
        let approved = hosts.iter().flat_map(|host| host.ports().iter().map(|port| (host.name.clone(), *port)));
        self.spec.detours = approved.chain([80, 443].map(|port| (String::new(), port))).collect();
        self.egress(home, outlet, move |name, port| {
            let is_approved = hosts.iter().any(|host| host.admits(name, port));
            Host::of(name, port).filter(|_| !is_approved).map(&on_blocked);
            is_approved
        })
    }

    fn show(&mut self, mount: Mount) -> PathBuf {
        let seen = if self.spec.confined { mount.inside.clone() } else { mount.outside.clone() };
        self.spec.mounts.push(mount);
        seen
    }
}

pub(super) fn text(path: &Path) -> String {
    path.display().to_string()
}
