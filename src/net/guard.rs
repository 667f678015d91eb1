use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use parking_lot::RwLock;
use tokio::net::{TcpStream, lookup_host};

use crate::base::Phrase;
use crate::phrase;

/// Connects only to public addresses of other machines, and to hosts that a server admin listed.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// Each `host` or `host:port`. Clones share them, so a change holds for programs that are running.
    listed: Arc<RwLock<Vec<String>>>,
}

#[derive(Debug)]
pub enum GuardError {
    Refused,
    Unreachable(io::Error),
}

impl Guard {
    pub fn listing(hosts: impl IntoIterator<Item = String>) -> Self {
        let guard = Self::default();
        guard.relist(hosts);
        guard
    }

    /// A guard of its own, for what is listed now and some more.
    pub fn with(&self, more: impl IntoIterator<Item = String>) -> Self {
        Self::listing(self.listed.read().iter().cloned().chain(more))
    }

    pub fn relist(&self, hosts: impl IntoIterator<Item = String>) {
        *self.listed.write() = hosts.into_iter().map(|host| host.trim().to_lowercase()).collect();
    }

    /// Judges the very addresses it connects to, so a name cannot change its answer in between.
    pub async fn connect(&self, host: &str, port: u16) -> Result<TcpStream, GuardError> {
        TcpStream::connect(self.resolve(host, port).await?.as_slice()).await.map_err(GuardError::Unreachable)
    }

    /// Those of the host's addresses that may be reached.
    pub async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>, GuardError> {
        let authority = format!("{host}:{port}").to_lowercase();
        let listed = self.listed.read().iter().any(|entry| entry.eq_ignore_ascii_case(host) || *entry == authority);
        let resolved = lookup_host(&authority).await.map_err(GuardError::Unreachable)?;
        let allowed: Vec<SocketAddr> =
            resolved.filter(|address| listed || (is_public(address.ip()) && !is_own(address.ip()))).collect();
        if allowed.is_empty() { Err(GuardError::Refused) } else { Ok(allowed) }
    }
}

impl GuardError {
    pub fn phrase(&self, host: &str) -> Phrase {
        match self {
            Self::Refused => phrase!(error_private_address, host = host),
            Self::Unreachable(cause) => phrase!(error_unreachable, host = host, cause = cause.to_string()),
        }
    }
}

/// Whether an address lies outside every loopback, private, link-local and special range.
pub fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => match embedded_v4(address) {
            Some(address) => is_public_v4(address),
            None => matches!(address.segments(), [0x2000..=0x3fff, ..]),
        },
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let special =
        matches!(address.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
    !(special || address.is_loopback() || address.is_private() || address.is_link_local())
}

/// The IPv4 address behind a mapped, NAT64 or 6to4 address.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}

/// The console may listen on a public address. Only this machine's addresses can be bound.
fn is_own(address: IpAddr) -> bool {
    std::net::UdpSocket::bind((address.to_canonical(), 0)).is_ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn special_ranges_are_not_public() {
        let special = "0.0.0.0 127.0.0.1 127.9.9.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 \
                       100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 \
                       :: ::1 fe80::1 fc00::1 fd12::1 ff02::1 ::127.0.0.1";
        for address in special.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        for address in ["1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1111"] {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn wrapping_an_address_in_ipv6_changes_nothing(bits: u32) {
            let address = Ipv4Addr::from(bits);
            let nat64 = Ipv6Addr::from(0x64_ff9b_u128 << 96 | u128::from(bits));
            let six_to_four = Ipv6Addr::from(0x2002_u128 << 112 | u128::from(bits) << 80);
            for wrapped in [address.to_ipv6_mapped(), nat64, six_to_four] {
                prop_assert_eq!(is_public(wrapped.into()), is_public(address.into()));
            }
        }
    }

    #[tokio::test]
    async fn a_loopback_listener_is_reached_only_when_listed() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        for host in ["127.0.0.1", "localhost"] {
            assert!(matches!(Guard::default().connect(host, port).await, Err(GuardError::Refused)));
        }
        assert!(Guard::listing([" LOCALHOST ".to_owned()]).connect("localhost", port).await.is_ok());
        let other_port = Guard::listing([format!("localhost:{}", port - 1)]);
        assert!(matches!(other_port.connect("localhost", port).await, Err(GuardError::Refused)));
    }
}
