//! Leads plain connections to the egress proxy, for programs and protocols that know no proxy.
//!
//! Inside the sandbox every name resolves to a made-up address, and every address is the sandbox's own.
//! So the address at which a connection arrives says where it was meant to go. The proxy decides.

use std::collections::BTreeSet;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hyper::Request;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, ResourceRecord, TYPE};
use tokio::net::{TcpListener, TcpStream, UdpSocket};

use crate::net::socket;

/// Set aside for benchmarks, so no real host has one.
const MADE_UP: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 1);
const MAX_NAMES: usize = 10_000;
const SECONDS_VALID: u32 = 3600;

struct Detour {
    proxy: PathBuf,
    destinations: Vec<(String, u16)>,
    /// Each has the address of its position.
    names: Mutex<Vec<String>>,
}

pub(super) async fn start(destinations: &[(String, u16)], proxy: &Path) -> io::Result<()> {
    let detour =
        Arc::new(Detour { proxy: proxy.to_owned(), destinations: destinations.to_vec(), names: Mutex::default() });
    for port in destinations.iter().map(|(_, port)| *port).collect::<BTreeSet<_>>() {
        let (listener, detour) = (TcpListener::bind((Ipv4Addr::UNSPECIFIED, port)).await?, Arc::clone(&detour));
        tokio::spawn(async move {
            while let Ok((inside, _)) = listener.accept().await {
                tokio::spawn(Arc::clone(&detour).tunnel(inside));
            }
        });
    }
    let resolver = UdpSocket::bind((Ipv4Addr::LOCALHOST, 53)).await?;
    tokio::spawn(async move {
        let mut query = [0; 1500];
        while let Ok((length, asker)) = resolver.recv_from(&mut query).await {
            if let Some(reply) = query.get(..length).and_then(|query| detour.answer(query)) {
                resolver.send_to(&reply, asker).await.ok();
            }
        }
    });
    Ok(())
}

impl Detour {
    fn answer(&self, query: &[u8]) -> Option<Vec<u8>> {
        let query = Packet::parse(query).ok()?;
        let (question, mut reply) = (query.questions.first()?, Packet::new_reply(query.id()));
        reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
        reply.questions.push(question.clone());
        if question.qtype == TYPE::A.into() {
            let address = RData::A(self.address_of(question.qname.to_string())?.into());
            reply.answers.push(ResourceRecord::new(question.qname.clone(), CLASS::IN, SECONDS_VALID, address));
        }
        reply.build_bytes_vec().ok()
    }

    fn address_of(&self, name: String) -> Option<Ipv4Addr> {
        let mut names = self.names.lock();
        let position = names.iter().position(|known| *known == name).unwrap_or(names.len());
        if position == names.len() {
            (position < MAX_NAMES).then(|| names.push(name))?;
        }
        Some(Ipv4Addr::from_bits(MADE_UP.to_bits() + u32::try_from(position).ok()?))
    }

    fn name_of(&self, address: SocketAddr) -> String {
        let localhost = ("localhost".to_owned(), address.port());
        let position = match address.ip() {
            IpAddr::V4(Ipv4Addr::LOCALHOST) if self.destinations.contains(&localhost) => return localhost.0,
            IpAddr::V4(address) => address.to_bits().checked_sub(MADE_UP.to_bits()),
            IpAddr::V6(_) => None,
        };
        let name = position.and_then(|position| self.names.lock().get(position as usize).cloned());
        name.unwrap_or_else(|| address.ip().to_string())
    }

    async fn tunnel(self: Arc<Self>, inside: TcpStream) -> Option<()> {
        let meant = inside.local_addr().ok()?;
        let request = Request::connect(format!("{}:{}", self.name_of(meant), meant.port())).body(String::new()).ok()?;
        let response = socket::send(socket::connect(&self.proxy).await.ok()?, request).await.ok()?;
        inside.set_nodelay(true).ok()?;
        socket::splice(inside, TokioIo::new(hyper::upgrade::on(response).await.ok()?)).await;
        Some(())
    }
}
