// What a CAF user compiles before writing a line.
#include <caf/all.hpp>
