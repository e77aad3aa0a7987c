mod check;
mod render;
mod set;
mod usage;
