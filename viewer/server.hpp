#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "throng/viewer/json/json.hpp"

namespace throng::view {

struct web_request {
  bool is_post;
  /// Behind the token.
  std::string path;
  /// The body of a POST, or else the query as an object of texts.
  json parameters;
};

/// Serves HTTP on the loopback interface, to those who know its address. It waits for no client,
/// not even when it ends.
class server {
public:
  /// It is called on several threads, and may throw `rejection`.
  using handler = std::function<response(const web_request&)>;

  /// Port 0 is any that is free. Throws `input_error` if it cannot listen.
  server(std::uint16_t port, handler handle);
  ~server();

  /// With the token.
  std::string address() const;

private:
  class engine;
  std::unique_ptr<engine> engine_;
};

}  // namespace throng::view
