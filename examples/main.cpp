#include "examples/models.hpp"

int main(int argc, char** argv) { return throng::run(examples::bundled_models(), argc, argv); }
