#include "throng/io/graphs/xml_stream.hpp"

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include <expat.h>
#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

class xml_pump {
public:
  xml_pump(byte_stream& bytes, xml_listener& listener) : bytes_(bytes), listener_(listener) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), relay<&xml_pump::open>, relay<&xml_pump::close>);
    XML_SetCharacterDataHandler(parser_.get(), relay<&xml_pump::add_text>);
  }

  void run() {
    std::vector<char> chunk(std::size_t{1} << 17);
    for (bool is_last = false; !is_last;) {
      const std::size_t count = bytes_.read(chunk);
      is_last = count < chunk.size();
      const XML_Status status =
          XML_Parse(parser_.get(), chunk.data(), static_cast<int>(count), is_last ? 1 : 0);
      if (failure_) std::rethrow_exception(failure_);
      if (status != XML_STATUS_OK) {
        position().fail(
            fmt::format("bad XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
      }
      check_length(bytes_since_event_ += count);
    }
  }

private:
  static constexpr std::size_t max_depth = 1000;
  static constexpr std::size_t max_item_bytes = std::size_t{16} << 20;

  /// An exception must not unwind through the parser, which is C.
  template <auto Handler, class... Arguments>
  static void relay(void* pump, Arguments... arguments) {
    auto& self = *static_cast<xml_pump*>(pump);
    if (self.failure_) return;
    self.bytes_since_event_ = 0;
    try {
      (self.*Handler)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  void open(const char* name, const char** attributes) {
    if (++depth_ > max_depth) position().fail(fmt::format("over {} nested elements", max_depth));
    if (skipped_depth_ > 0 || !listener_.open({local_name(name), attributes, position()})) {
      ++skipped_depth_;
    } else {
      text_.clear();
    }
  }

  void close(const char* /*name*/) {
    --depth_;
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      listener_.close(trimmed(text_), position());
      text_.clear();
    }
  }

  void add_text(const char* text, int size) {
    const std::string_view piece{text, static_cast<std::size_t>(size)};
    if (skipped_depth_ > 0 || (text_.empty() && trimmed(piece).empty())) return;
    check_length(text_.append(piece).size());
  }

  void check_length(std::size_t bytes) const {
    if (bytes <= max_item_bytes) return;
    position().fail(fmt::format("a tag or a text is longer than {} MiB", max_item_bytes >> 20));
  }

  text_position position() const {
    return {bytes_.path(), XML_GetCurrentLineNumber(parser_.get())};
  }

  byte_stream& bytes_;
  xml_listener& listener_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::exception_ptr failure_;
  std::string text_;
  std::size_t depth_ = 0;
  std::size_t skipped_depth_ = 0;
  std::size_t bytes_since_event_ = 0;
};

}  // namespace

std::optional<std::string_view> xml_tag::operator[](std::string_view attribute) const {
  for (const char* const* pair = attributes; *pair != nullptr; pair += 2) {
    if (pair[0] == attribute) return trimmed(pair[1]);
  }
  return std::nullopt;
}

void stream_xml(byte_stream& bytes, xml_listener& listener) { xml_pump(bytes, listener).run(); }

}  // namespace throng::detail
