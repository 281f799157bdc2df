mod drawings;
mod solutions;
