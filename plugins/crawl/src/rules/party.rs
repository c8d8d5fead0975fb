//! What the party loses and regains: items, coins, hit points, and the game itself.

use barrow_engine::Id;
use barrow_triggers::{Ending, Happening};

use super::Rules;
use crate::{Event, Status};

impl Rules<'_> {
    /// Takes up to so many of an item, in marching order.
    pub(super) fn take_item(&mut self, item: &Id, mut owed: u64) {
        for (member, hero) in self.state.party.iter_mut().enumerate() {
            let Some(held) = hero.items.get_mut(item).filter(|_| owed > 0) else { continue };
            let quantity = owed.min(*held);
            (*held, owed) = (*held - quantity, owed - quantity);
            hero.items.retain(|_, held| *held > 0);
            self.events.push(Event::ItemSpent { item: item.clone(), quantity, member });
        }
    }

    /// Takes up to so many coins, in marching order.
    pub(super) fn take_coins(&mut self, mut owed: u64) {
        for (member, hero) in self.state.party.iter_mut().enumerate() {
            let amount = owed.min(hero.coins);
            (hero.coins, owed) = (hero.coins - amount, owed - amount);
            self.events.extend((amount > 0).then_some(Event::CoinsSpent { amount, member }));
        }
    }

    /// Takes hit points from a living member. With the last member, the game is lost.
    pub(super) fn wound(&mut self, member: usize, amount: u32) {
        let hp = &mut self.state.party[member].hp;
        *hp = hp.saturating_sub(amount);
        if *hp == 0 {
            self.happened(Happening::MemberFell { member });
            if self.state.living().next().is_none() {
                self.lose();
            }
        }
    }

    pub(super) fn heal(&mut self, member: usize, amount: u32) {
        let (hp, full) =
            (&mut self.state.party[member].hp, self.content.party.get(member).map_or(0, |member| member.hp));
        let amount = amount.min(full.saturating_sub(*hp));
        *hp += amount;
        self.events.push(Event::Healed { amount, member });
    }

    pub(super) fn win(&mut self) {
        self.state.status = Status::Victory;
        self.events.push(Event::Won);
    }

    pub(super) fn lose(&mut self) {
        self.end_encounter(Ending::Lost);
        self.state.status = Status::Defeat;
        self.events.push(Event::Lost);
    }
}
