//! Adding small tuples into the large ones that contain them.
//!
//! A small tuple helps learning and keeps the stored file small, but in play it is only more reads.
//! Its weight depends on cells that a larger tuple sees too, so it can be added to that tuple's
//! weights once, and the network gives the same sums from fewer tables.

use super::tuples::table_length;
use super::{Network, TupleImages};

impl Network {
    /// The same network, quicker to consult. It can no longer learn or be stored.
    pub(super) fn fold(&mut self) {
        // Hosts come first, so that each guest finds one that stays.
        self.tables.sort_by_key(|table| std::cmp::Reverse(table.cells[0].len()));
        let mut hosts: Vec<TupleImages> = Vec::new();
        for guest in std::mem::take(&mut self.tables) {
            match hosts.iter().find_map(|host| Some((host, places(&guest, host)?))) {
                Some((host, places)) => self.add(&guest, host, &places),
                None => hosts.push(guest),
            }
        }
        self.tables = hosts;
    }

    /// An index is a high half and a low half, each with two bits of every symbol. The host's weights
    /// that share a high half are one row, and many rows get the same additions.
    fn add(&mut self, guest: &TupleImages, host: &TupleImages, places: &[usize]) {
        let guest_weights = &mut self.weights[guest.start as usize..][..table_length(&guest.cells[0])];
        let guest_weights: Vec<i16> = guest_weights.iter_mut().map(|weight| *weight.get_mut()).collect();
        let row_length = 1 << (2 * host.cells[0].len());
        let guest_half = |half: usize| places.iter().rev().fold(0, |own, at| own << 2 | half >> (2 * at) & 3);
        let guest_halves: Vec<usize> = (0..row_length).map(guest_half).collect();

        let host_weights = &mut self.weights[host.start as usize..];
        for (guest_high, guest_row) in guest_weights.chunks(1 << (2 * places.len())).enumerate() {
            let additions: Vec<i16> = guest_halves.iter().map(|&low| guest_row[low]).collect();
            for high in (0..row_length).filter(|&high| guest_halves[high] == guest_high) {
                for (weight, &addition) in host_weights[high * row_length..].iter_mut().zip(&additions) {
                    *weight.get_mut() = weight.get_mut().saturating_add(addition);
                }
            }
        }
    }
}

/// Where in the host's tuple each cell of the guest is, in some mirror image that fits.
fn places(guest: &TupleImages, host: &TupleImages) -> Option<Vec<usize>> {
    let place = |cell: &u8| host.cells[0].iter().position(|own| own == cell);
    guest.cells.iter().find_map(|image| image.iter().map(place).collect())
}
