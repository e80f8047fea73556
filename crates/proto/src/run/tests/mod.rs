mod deadlines;
mod interleavings;
mod world;
