mod attach;
mod check;
mod export;
mod render;
mod set;
mod usage;
