//! What components tell the inspector and the overlay about themselves.

use glam::Vec2;

/// A line in the inspector, under a component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Remark {
    /// A fact that follows from the fields, such as the effective rate of fire.
    Fact(String),
    /// What keeps the component from acting right now.
    Obstacle(String),
}

/// A figure that the viewport's overlay draws, in world units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guide {
    /// What it shows, which decides its colour and the switch that hides it.
    pub kind: GuideKind,
    /// What is drawn.
    pub figure: Figure,
}

impl Guide {
    /// A guide from its parts.
    pub fn new(kind: GuideKind, figure: Figure) -> Self {
        Self { kind, figure }
    }
}

/// What a [`Guide`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GuideKind {
    /// Something solid.
    Collider,
    /// How far something reaches, sees or senses.
    Range,
    /// Where something aims.
    Aim,
    /// The way that something takes.
    Path,
    /// What something acts on from afar.
    Wire,
}

/// The shape of a [`Guide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A closed outline.
    Polygon(Vec<Vec2>),
    /// An open line through the points.
    Line(Vec<Vec2>),
    /// A circle's outline.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
}
