//! What the designer did to a row, as data that can be applied to any value of the same shape.

use barrow_engine::Id;
use barrow_engine::path::{self, Step};
use barrow_engine::walk::Around;
use bevy_reflect::{PartialReflect, Reflect, ReflectMut, TypeInfo};

use super::blank::{blank, variant};

pub(super) enum Op {
    /// Replaces a plain value.
    Set(Box<dyn Reflect>),
    /// Makes an enum another kind.
    Variant(&'static str),
    /// Gives an option a new value, or takes its value away.
    Present(bool),
    /// Adds an item to a list: this one, or a new one.
    Push(Option<Id>),
    /// Adds a new entry to a map that lacks it.
    Put(Id),
    Remove(Step),
    /// Trades an item of a list with the next.
    SwapWithNext(usize),
}

fn key_for(info: &TypeInfo, key: &Id) -> Option<Box<dyn PartialReflect>> {
    if info.as_map().ok()?.key_ty().is::<char>() {
        Some(Box::new(key.parse::<char>().ok()?))
    } else {
        Some(Box::new(key.clone()))
    }
}

impl Op {
    /// Does nothing to a value of another shape.
    pub fn apply(&self, target: &mut dyn PartialReflect, around: Around) -> Option<()> {
        let info = target.get_represented_type_info()?;
        if path::is_option(target) {
            let is_some = target.reflect_ref().as_enum().ok()?.field_len() > 0;
            let wanted = !matches!(self, Self::Present(false));
            if wanted != is_some {
                target.try_apply(&*variant(info, if wanted { "Some" } else { "None" }, None, around)?).ok()?;
            }
            return if matches!(self, Self::Present(_)) {
                Some(())
            } else {
                self.apply(path::without_option(target)?, around)
            };
        }
        match (self, target.reflect_mut()) {
            (Self::Push(item), ReflectMut::List(list)) => {
                let given = item.clone().map(|item| Box::new(item) as Box<dyn PartialReflect>);
                list.push(given.or_else(|| blank(info.as_list().ok()?.item_info()?, around))?);
            }
            (Self::Remove(Step::Index(index)), ReflectMut::List(list)) if *index < list.len() => {
                drop(list.remove(*index))
            }
            (Self::SwapWithNext(index), ReflectMut::List(list)) if index + 1 < list.len() => {
                let item = list.remove(*index);
                list.insert(index + 1, item);
            }
            (Self::Put(key), ReflectMut::Map(map)) if map.get(&*key_for(info, key)?).is_none() => {
                drop(map.insert_boxed(key_for(info, key)?, blank(info.as_map().ok()?.value_info()?, around)?))
            }
            (Self::Remove(Step::Name(key)), ReflectMut::Map(map)) => drop(map.remove(&*key_for(info, key)?)),
            (Self::Variant(name), ReflectMut::Enum(old)) if old.variant_name() != *name => {
                let new = variant(info, name, Some(old.as_partial_reflect()), around)?;
                target.try_apply(&*new).ok()?;
            }
            (Self::Set(value), _) if value.reflect_type_info().ty() == info.ty() => {
                target.try_apply(value.as_partial_reflect()).ok()?
            }
            _ => {}
        }
        Some(())
    }
}
