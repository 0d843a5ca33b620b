//! The addresses that names may resolve to.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use ipnet::IpNet;

/// Cloud metadata services that lie outside the link-local ranges.
const METADATA: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::new(100, 100, 100, 200)), IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254))];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Public,
    Private,
    Loopback,
    /// Link-local, metadata, multicast and broadcast addresses, where no app lives.
    Reserved,
}

impl Zone {
    pub fn of(address: IpAddr) -> Self {
        match plain(address) {
            address if METADATA.contains(&address) || address.is_multicast() => Self::Reserved,
            address if address.is_loopback() || address.is_unspecified() => Self::Loopback,
            IpAddr::V4(address) if address.is_link_local() || address.is_broadcast() => Self::Reserved,
            IpAddr::V6(address) if address.is_unicast_link_local() => Self::Reserved,
            IpAddr::V4(address) if address.is_private() || matches!(address.octets(), [100, 64..128, ..]) => {
                Self::Private
            }
            IpAddr::V6(address) if address.is_unique_local() => Self::Private,
            _ => Self::Public,
        }
    }
}

/// The IPv4 address inside a mapped or NAT64 one.
fn plain(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(wide) if matches!(wide.segments(), [0x64, 0xff9b, 0, 0, 0, 0, ..]) => {
            Ipv4Addr::from_bits(wide.to_bits() as u32).into()
        }
        other => other.to_canonical(),
    }
}

/// An entry of a contract's `addresses`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AddressRange {
    Zone(Zone),
    Net(IpNet),
}

impl AddressRange {
    pub fn contains(&self, address: IpAddr) -> bool {
        match self {
            Self::Zone(zone) => Zone::of(address) == *zone,
            Self::Net(net) => net.contains(&plain(address)),
        }
    }
}

impl FromStr for AddressRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.trim().to_lowercase().as_str() {
            "public" => Self::Zone(Zone::Public),
            "private" => Self::Zone(Zone::Private),
            "loopback" => Self::Zone(Zone::Loopback),
            range => Self::Net(range.parse().or_else(|_| range.parse::<IpAddr>().map(IpNet::from)).map_err(
                |_| "write \"public\", \"private\", \"loopback\", an address or a range such as \"10.2.0.0/16\"",
            )?),
        })
    }
}

impl fmt::Display for AddressRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Zone(zone) => f.write_str(&format!("{zone:?}").to_lowercase()),
            Self::Net(net) => net.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_zone_however_it_is_wrapped() {
        let cases = [
            (Zone::Reserved, "169.254.0.1 ::ffff:169.254.0.1 64:ff9b::a9fe:1 fe80::1 224.0.0.1 255.255.255.255"),
            (Zone::Loopback, "127.0.0.2 ::1 0.0.0.0 ::ffff:127.0.0.1"),
            (Zone::Private, "10.0.0.1 172.16.0.1 192.168.0.1 100.64.0.1 fd12::1"),
            (Zone::Public, "192.0.2.1 2001:db8::1"),
        ];
        for (zone, addresses) in cases {
            addresses.split(' ').for_each(|text| assert_eq!(Zone::of(text.parse().unwrap()), zone, "{text}"));
        }
        assert!(METADATA.iter().all(|address| Zone::of(*address) == Zone::Reserved));
        assert!("10.0.0.0/8".parse::<AddressRange>().unwrap().contains("::ffff:10.1.2.3".parse().unwrap()));
    }
}
