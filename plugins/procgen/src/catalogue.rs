//! The kinds of pass that files and the editor know by name.

use std::any::{Any, TypeId};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use bevy_reflect::{GetTypeRegistration, Reflect, TypeInfo, TypeRegistry, Typed, erased_serde};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserializer, Serialize};

use crate::{AnyPass, Pass};

/// The heading that a kind of pass is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    /// Makes or changes the lie of the land.
    Shape,
    /// Lays out rooms.
    Rooms,
    /// Joins what is apart.
    Connect,
    /// Places what the player meets.
    Play,
    /// Steers other passes.
    Control,
}

impl Category {
    /// All of them, in the order in which pipelines tend to use them.
    pub const ALL: [Self; 5] = [Self::Shape, Self::Rooms, Self::Connect, Self::Play, Self::Control];

    /// Its heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Shape => "Shape",
            Self::Rooms => "Rooms",
            Self::Connect => "Connect",
            Self::Play => "Play",
            Self::Control => "Control",
        }
    }
}

/// What a pass derives so that it can be read, written, compared and inspected.
pub trait Parameters:
    Reflect + Typed + GetTypeRegistration + Clone + Default + PartialEq + Serialize + DeserializeOwned
{
}

impl<T: Reflect + Typed + GetTypeRegistration + Clone + Default + PartialEq + Serialize + DeserializeOwned> Parameters
    for T
{
}

type Read = fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<Arc<dyn Pass>>;

/// A kind of pass.
#[derive(Debug)]
pub struct Kind {
    /// Its name in files, such as `RandomFill`.
    pub name: &'static str,
    /// Its name for people, such as "Random fill".
    pub title: &'static str,
    /// The heading that it is listed under.
    pub category: Category,
    /// Its doc comment, on one line.
    pub doc: &'static str,
    /// Its parameters, with their doc comments and bounds.
    pub info: &'static TypeInfo,
    /// Stands for the name in binary formats. A place in the list would change as kinds are added.
    pub(crate) number: u32,
    read: Read,
    pub(crate) copy: fn(&dyn Any) -> Arc<dyn Pass>,
    pub(crate) equal: fn(&dyn Any, &dyn Any) -> bool,
    pub(crate) serializable: fn(&dyn Any) -> Option<&dyn erased_serde::Serialize>,
    pub(crate) reflect: fn(&dyn Any) -> Option<&dyn Reflect>,
    pub(crate) reflect_mut: fn(&mut dyn Any) -> Option<&mut dyn Reflect>,
    default: fn() -> Arc<dyn Pass>,
    register: fn(&mut TypeRegistry),
}

impl Kind {
    // Kinds last as long as the program, and serde wants their names to, so the texts are leaked.
    pub(crate) fn of<P: Pass + Parameters>(category: Category) -> &'static Self {
        let name: &'static str = P::default().name().to_owned().leak();
        let words: Vec<_> = P::type_info().docs().unwrap_or_default().split_whitespace().collect();
        Box::leak(Box::new(Self {
            name,
            title: title_of(name).leak(),
            category,
            doc: words.join(" ").leak(),
            info: P::type_info(),
            number: barrow_engine::hash::of_bytes(name.as_bytes()) as u32,
            read: |reader| Ok(Arc::new(erased_serde::deserialize::<P>(reader)?)),
            copy: |pass| Arc::new(pass.downcast_ref::<P>().cloned().unwrap_or_default()),
            equal: |a, b| a.downcast_ref::<P>() == b.downcast_ref::<P>(),
            serializable: |pass| Some(pass.downcast_ref::<P>()?),
            reflect: |pass| Some(pass.downcast_ref::<P>()?),
            reflect_mut: |pass| Some(pass.downcast_mut::<P>()?),
            default: || Arc::new(P::default()),
            register: TypeRegistry::register::<P>,
        }))
    }

    /// Registers the types of its parameters, so that an inspector can make new values of them.
    pub fn register_types(&self, types: &mut TypeRegistry) {
        (self.register)(types);
    }

    /// A pass of this kind with its default parameters.
    pub fn create(&'static self) -> AnyPass {
        AnyPass::of_kind((self.default)(), self)
    }

    /// Reads the parameters of a kind whose type is not known here.
    pub(crate) fn read_erased<'de, D: Deserializer<'de>>(&'static self, reader: D) -> Result<AnyPass, D::Error> {
        let pass = (self.read)(&mut <dyn erased_serde::Deserializer>::erase(reader));
        Ok(AnyPass::of_kind(pass.map_err(D::Error::custom)?, self))
    }

    /// The kind with this name in files.
    pub fn named(name: &str) -> Option<&'static Self> {
        catalogue().iter().copied().find(|kind| kind.name == name)
    }

    pub(crate) fn of_type(id: TypeId) -> Option<&'static Self> {
        catalogue().iter().copied().find(|kind| kind.info.ty().id() == id)
    }
}

fn title_of(name: &str) -> String {
    let mut title = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !title.is_empty() {
            title.push(' ');
            title.extend(letter.to_lowercase());
        } else {
            title.push(letter);
        }
    }
    title
}

#[derive(Clone, Copy)]
pub(crate) struct Registry {
    kinds: &'static [&'static Kind],
    pub(crate) names: &'static [&'static str],
}

static REGISTRY: LazyLock<RwLock<Registry>> = LazyLock::new(|| RwLock::new(Registry::new(crate::passes::built_in())));

impl Registry {
    fn new(mut kinds: Vec<&'static Kind>) -> Self {
        kinds.sort_by_key(|kind| kind.category);
        Self { names: kinds.iter().map(|kind| kind.name).collect::<Vec<_>>().leak(), kinds: kinds.leak() }
    }

    pub(crate) fn current() -> Self {
        *REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Every kind of pass, by category.
pub fn catalogue() -> &'static [&'static Kind] {
    Registry::current().kinds
}

/// Another kind of pass has this name already.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is already a pass named {0}")]
pub struct NameTaken(pub String);

/// Adds a pass of your own to the catalogue, before any pipeline uses it. Doing so twice does nothing.
pub fn register<P: Pass + Parameters>(category: Category) -> Result<(), NameTaken> {
    let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    let pass = P::default();
    match registry.kinds.iter().find(|kind| kind.name == pass.name()) {
        Some(kind) if kind.info.is::<P>() => {}
        Some(kind) => return Err(NameTaken(kind.name.to_owned())),
        None => *registry = Registry::new([registry.kinds, &[Kind::of::<P>(category)]].concat()),
    }
    Ok(())
}
