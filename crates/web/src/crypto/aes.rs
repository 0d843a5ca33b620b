//! Modes of AES. Web Crypto lets a page choose the sizes of counters, nonces and tags, which libraries fix in types.

use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use aes::{Aes128, Aes256, Block};

const BLOCK: usize = 16;

pub enum Cipher {
    Short(Box<Aes128>),
    Long(Box<Aes256>),
}

/// Up to a block of bytes, padded with zeros.
fn number(bytes: &[u8]) -> u128 {
    let mut block = [0; BLOCK];
    block[..bytes.len()].copy_from_slice(bytes);
    u128::from_be_bytes(block)
}

fn whole_block(bytes: &[u8]) -> Option<u128> {
    bytes.try_into().ok().map(u128::from_be_bytes)
}

impl Cipher {
    pub fn new(key: &[u8]) -> Option<Cipher> {
        match key.len() {
            16 => Aes128::new_from_slice(key).ok().map(Box::new).map(Cipher::Short),
            _ => Aes256::new_from_slice(key).ok().map(Box::new).map(Cipher::Long),
        }
    }

    fn encrypt(&self, value: u128) -> u128 {
        let mut block = Block::from(value.to_be_bytes());
        match self {
            Cipher::Short(cipher) => cipher.encrypt_block(&mut block),
            Cipher::Long(cipher) => cipher.encrypt_block(&mut block),
        }
        number(&block)
    }

    fn decrypt(&self, value: u128) -> u128 {
        let mut block = Block::from(value.to_be_bytes());
        match self {
            Cipher::Short(cipher) => cipher.decrypt_block(&mut block),
            Cipher::Long(cipher) => cipher.decrypt_block(&mut block),
        }
        number(&block)
    }

    /// Only the low `bits` of the counter count.
    pub fn ctr(&self, counter: &[u8], bits: u32, mut data: Vec<u8>) -> Option<Vec<u8>> {
        let mask = u128::MAX.checked_shr(128_u32.checked_sub(bits)?)?;
        self.apply_keystream(whole_block(counter)?, mask, 0, &mut data);
        Some(data)
    }

    fn apply_keystream(&self, start: u128, mask: u128, skipped: u128, data: &mut [u8]) {
        for (chunk, step) in data.chunks_mut(BLOCK).zip(skipped..) {
            let keystream = self.encrypt(start & !mask | start.wrapping_add(step) & mask).to_be_bytes();
            chunk.iter_mut().zip(keystream).for_each(|(byte, key)| *byte ^= key);
        }
    }

    pub fn cbc_encrypt(&self, iv: &[u8], mut data: Vec<u8>) -> Option<Vec<u8>> {
        let padding = BLOCK - data.len() % BLOCK;
        data.resize(data.len() + padding, padding as u8);
        let mut previous = whole_block(iv)?;
        for chunk in data.chunks_mut(BLOCK) {
            previous = self.encrypt(number(chunk) ^ previous);
            chunk.copy_from_slice(&previous.to_be_bytes());
        }
        Some(data)
    }

    pub fn cbc_decrypt(&self, iv: &[u8], mut data: Vec<u8>) -> Option<Vec<u8>> {
        let mut previous = whole_block(iv)?;
        for chunk in data.chunks_mut(BLOCK) {
            let block = whole_block(chunk)?;
            chunk.copy_from_slice(&(self.decrypt(block) ^ previous).to_be_bytes());
            previous = block;
        }
        let last = *data.last().filter(|&&last| (1..=BLOCK).contains(&last.into()))?;
        data.split_off(data.len() - usize::from(last)).iter().all(|&byte| byte == last).then_some(data)
    }

    /// <https://csrc.nist.gov/pubs/sp/800/38/d/final>, section 7. The tag follows the ciphertext.
    pub fn gcm(&self, encrypt: bool, iv: &[u8], extra: &[u8], tag_length: usize, mut data: Vec<u8>) -> Option<Vec<u8>> {
        let key = self.encrypt(0);
        let start = match iv.len() {
            0 => return None,
            12 => number(iv) | 1,
            _ => ghash(key, &[], iv),
        };
        let tag_of = |ciphertext: &[u8]| (ghash(key, extra, ciphertext) ^ self.encrypt(start)).to_be_bytes();
        if !encrypt {
            let tag = data.split_off(data.len().checked_sub(tag_length)?);
            if tag != tag_of(&data).get(..tag_length)? {
                return None;
            }
        }
        self.apply_keystream(start, u32::MAX.into(), 1, &mut data);
        if encrypt {
            let tag = tag_of(&data);
            data.extend(tag.get(..tag_length)?);
        }
        Some(data)
    }
}

fn ghash(key: u128, extra: &[u8], data: &[u8]) -> u128 {
    let lengths = ((extra.len() as u128 * 8) << 64) | (data.len() as u128 * 8);
    let blocks = extra.chunks(BLOCK).chain(data.chunks(BLOCK)).map(number).chain([lengths]);
    blocks.fold(0, |hash, block| multiply(hash ^ block, key))
}

/// In GF(2^128), with GCM's bit order.
fn multiply(left: u128, mut right: u128) -> u128 {
    const REDUCTION: u128 = 0xe1 << 120;
    let mut product = 0;
    for bit in (0..128).rev() {
        product ^= right * (left >> bit & 1);
        right = (right >> 1) ^ (REDUCTION * (right & 1));
    }
    product
}
