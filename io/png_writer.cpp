#include "throng/io/png_writer.hpp"

#include <bit>
#include <csetjmp>
#include <exception>
#include <new>
#include <stdexcept>

#include <fmt/core.h>
#include <png.h>

#include "throng/support/output_file.hpp"

namespace throng {
namespace {

static_assert(std::endian::native == std::endian::little, "rows of words are read as bytes");
static_assert(sizeof(color) == 3, "rows of colors are read as bytes");

/// Exceptions must not cross libpng's C frames, so a failure is stored, and thrown after the jump.
class png_encoder {
public:
  explicit png_encoder(const std::string& path)
      : path_(path),
        file_(path),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
        info_(png_create_info_struct(png_)) {}
  png_encoder(const png_encoder&) = delete;
  png_encoder& operator=(const png_encoder&) = delete;
  ~png_encoder() { png_destroy_write_struct(&png_, &info_); }

  void write(const auto& image) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) std::rethrow_exception(failure_);
    png_set_error_fn(png_, this, on_error, [](png_structp, png_const_charp) {});
    png_set_write_fn(png_, this, on_bytes, [](png_structp) {});
    encode(image);
    png_write_end(png_, nullptr);
    file_.close();
  }

private:
  void encode(const bit_image& board) {
    begin(board.size(), 1, PNG_COLOR_TYPE_GRAY);
    png_set_packswap(png_);  // PNG has the leftmost pixel in the highest bit.
    for (std::int32_t y = 0; y < board.size().height; ++y) add_row(board.row(y).data());
  }

  void encode(const picture& image) {
    begin(image.size, 8, PNG_COLOR_TYPE_RGB);
    const auto width = static_cast<std::size_t>(image.size.width);
    for (std::size_t at = 0; at < image.pixels.size(); at += width) add_row(&image.pixels[at]);
  }

  void begin(extent size, int bit_depth, int color_type) {
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Frames are mostly noise or flat colors, on which filters and the slower levels gain little.
    png_set_compression_level(png_, 1);
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(size.width),
                 static_cast<png_uint_32>(size.height), bit_depth, color_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png_, info_);
  }

  void add_row(const void* pixels) { png_write_row(png_, static_cast<png_const_bytep>(pixels)); }

  static void on_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    auto& self = *static_cast<png_encoder*>(png_get_io_ptr(png));
    try {
      self.file_.write({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    if (self.failure_) png_longjmp(png, 1);
  }

  static void on_error(png_structp png, png_const_charp cause) {
    auto& self = *static_cast<png_encoder*>(png_get_error_ptr(png));
    self.failure_ =
        std::make_exception_ptr(std::runtime_error(self.path_ + ": cannot write: " + cause));
    png_longjmp(png, 1);
  }

  const std::string& path_;
  detail::output_file file_;
  png_structp png_;
  png_infop info_;
  std::exception_ptr failure_;
};

}  // namespace

void write_png(const std::string& path, const bit_image& board) { png_encoder(path).write(board); }

void write_png(const std::string& path, const picture& image) {
  if (image.pixels.size() != image.size.area()) {
    throw std::invalid_argument(fmt::format("{}: cannot write: a {}x{} picture has {} pixels", path,
                                            image.size.width, image.size.height,
                                            image.pixels.size()));
  }
  png_encoder(path).write(image);
}

}  // namespace throng
