#include "bench/features/features.hpp"

int main(int argc, char** argv) { return throng::run(features::models(), argc, argv); }
