//! `Math.random` follows the run's seed, and `crypto` its nonce.

use sha2::{Digest, Sha256};
use surefoot_bindings::{Api, Bytes, Cx};

#[derive(Default)]
struct Draws {
    numbers: u64,
    blocks: u64,
}

pub fn register(api: &mut Api) {
    api.function("random", |cx: &Cx| {
        let mut draws = cx.state::<Draws>();
        draws.numbers += 1;
        (mix(mix(cx.setup().seed) ^ draws.numbers) >> 11) as f64 / (1u64 << 53) as f64
    });
    api.function("randomBytes", |cx: &Cx, count: u32| {
        let mut draws = cx.state::<Draws>();
        let blocks = std::iter::repeat_with(|| {
            draws.blocks += 1;
            Sha256::new().chain_update(cx.setup().nonce).chain_update(draws.blocks.to_le_bytes()).finalize()
        });
        Bytes(blocks.flatten().take(count as usize).collect())
    });
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
