#include "throng/cli/launch/addresses.hpp"

#include <sys/utsname.h>

namespace throng::cli {

bool is_loopback(std::string_view host) {
  return host.starts_with("127.") || host == "::1" || host == "localhost";
}

std::string host_to_dial(const std::string& interface) {
  if (!interface.empty() && interface != "0.0.0.0" && interface != "::") return interface;
  utsname machine{};
  ::uname(&machine);
  return machine.nodename;
}

}  // namespace throng::cli
