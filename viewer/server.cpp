#include "throng/viewer/server.hpp"

#include <array>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "throng/support/entropy.hpp"
#include "throng/support/errors.hpp"
#include "throng/viewer/connection.hpp"

namespace throng::view {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t most_connections = 32;
constexpr int most_levels = 64;
constexpr int most_keys = 1000;

/// A page of another site can reach the port under its own name, or send its own origin. Any port
/// is let pass, as a tunnel may have its own.
void check_site(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.ends_with(']') ? host : host.substr(0, host.rfind(':'));
  if (name != loopback && name != "localhost" && name != "[::1]") {
    throw rejection(rejection::forbidden, "the Host is not the loopback interface");
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    throw rejection(rejection::forbidden, "the Origin is another site");
  }
}

/// Keeps httplib from compressing or expanding, cutting ranges, taking JSON for a form, and reading
/// a POST that names no length until the client hangs up.
void make_plain(httplib::Request& request) {
  for (const char* name : {"Accept-Encoding", "Content-Encoding", "Content-Type"})
    request.headers.erase(name);
  request.ranges.clear();
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
    request.set_header("Content-Length", "0");
  }
}

json parameters_of(const httplib::Request& request) {
  if (request.method != "POST") return json::object_t(request.params.begin(), request.params.end());
  // An object that keeps the order of its keys takes quadratic time to fill.
  std::array<int, most_levels + 2> keys{};
  const auto keep_within_limits = [&keys](int depth, json::parse_event_t event, const json&) {
    if (depth > most_levels)
      throw rejection(rejection::bad_request, "the JSON is nested too deeply");
    const auto level = static_cast<std::size_t>(depth);
    if (event == json::parse_event_t::object_start) keys[level + 1] = 0;
    if (event == json::parse_event_t::key && ++keys[level] > most_keys) {
      throw rejection(rejection::bad_request, "an object has too many keys");
    }
    return true;
  };
  json body = json::parse(request.body, keep_within_limits, false);
  if (!body.is_object()) throw rejection(rejection::bad_request, "the body is not a JSON object");
  return body;
}

void put_error(httplib::Response& out, int status, const std::string& cause) {
  out.status = status;
  out.set_content(text_of({{"error", cause}}), "application/json");
}

/// httplib's constructor has the whole process ignore SIGPIPE, which the runner has a use for.
struct sigpipe_keeper {
  sigpipe_keeper() { ::sigaction(SIGPIPE, nullptr, &former); }
  void restore() const { ::sigaction(SIGPIPE, &former, nullptr); }

  struct sigaction former = {};
};

}  // namespace

class server::engine final : private sigpipe_keeper, private httplib::Server {
public:
  engine(std::uint16_t wanted_port, handler handle) : handle_(std::move(handle)) {
    restore();
    new_task_queue = [] { return new httplib::ThreadPool(most_connections); };
    set_payload_max_length(connection::most_body_bytes);
    set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, would let two runs share one port.
    set_socket_options([](int socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Content-Security-Policy",
                          "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"},
                         {"Referrer-Policy", "no-referrer"},
                         {"X-Content-Type-Options", "nosniff"}});
    set_error_handler([](const httplib::Request&, httplib::Response& out) {
      if (out.body.empty())
        put_error(out, out.status,
                  out.status == rejection::too_large ? "the request is too large"
                                                     : "the request is not understood");
    });
    const auto serve = [this](const httplib::Request& in, httplib::Response& out) {
      answer(in, out);
    };
    Get(".*", serve);
    Post(".*", serve);

    port = wanted_port == 0                      ? bind_to_any_port(loopback)
           : bind_to_port(loopback, wanted_port) ? wanted_port
                                                 : -1;
    if (port < 0)
      throw input_error(fmt::format("the viewer cannot listen on port {}", wanted_port));
    ::listen(svr_sock_, SOMAXCONN);  // httplib's backlog of 5 is less than one page opens at once.
    listener_ = std::thread([this] { listen_after_bind(); });
    while (!is_running()) std::this_thread::yield();  // Until then `stop` does nothing.
  }

  // Answers that are on their way get a moment, so that a client hears how the run has ended.
  ~engine() override {
    stop();
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    for (const int socket : sockets_) ::shutdown(socket, SHUT_RD);
    closed_.wait_for(lock, std::chrono::milliseconds{200}, [this] { return sockets_.empty(); });
    for (const int socket : sockets_) ::shutdown(socket, SHUT_RDWR);
    lock.unlock();
    listener_.join();
  }

  const std::string prefix = '/' + detail::random_token() + '/';
  int port = 0;

private:
  void answer(const httplib::Request& in, httplib::Response& out) const try {
    check_site(in);
    const std::size_t length = prefix.size() - 1;
    if (in.path.size() < length || CRYPTO_memcmp(in.path.data(), prefix.data(), length) != 0) {
      throw rejection(rejection::forbidden, "the address lacks this run's token");
    }
    if (!in.path.starts_with(prefix)) return out.set_redirect(prefix);
    response made =
        handle_({in.method == "POST", in.path.substr(prefix.size()), parameters_of(in)});
    out.body = std::move(made.body);
    out.set_header("Content-Type", made.type);
  } catch (const rejection& error) {
    put_error(out, error.status, error.what());
  } catch (const std::exception& error) {
    put_error(out, 500, error.what());
  }

  bool process_and_close_socket(int socket) override {
    std::unique_lock lock(mutex_);
    if (!is_closing_) {
      sockets_.insert(socket);
      lock.unlock();
      connection client(socket);
      for (bool is_last = false; !is_last && client.await_request();) {
        if (!process_request(client, false, is_last, make_plain)) break;
      }
      lock.lock();
      sockets_.erase(socket);
      closed_.notify_all();
    }
    return ::close(socket) == 0;
  }

  handler handle_;
  std::mutex mutex_;
  std::condition_variable closed_;
  std::set<int> sockets_;
  bool is_closing_ = false;
  std::thread listener_;
};

server::server(std::uint16_t port, handler handle)
    : engine_(std::make_unique<engine>(port, std::move(handle))) {}

server::~server() = default;

std::string server::address() const {
  return fmt::format("http://{}:{}{}", loopback, engine_->port, engine_->prefix);
}

}  // namespace throng::view
