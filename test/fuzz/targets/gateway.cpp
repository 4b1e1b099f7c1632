// The JSON fields of a message to the viewer's gateway.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <variant>

#include <google/protobuf/stubs/logging.h>
#include <sweep.pb.h>

#include "test/fuzz/target.hpp"
#include "throng/actors/decode.hpp"
#include "throng/viewer/json/state_json.hpp"

namespace throng::test {
namespace {

struct bough {
  std::int8_t mark = 0;
  std::vector<bough> twigs = {};
  THRONG_STATE(bough, mark, twigs)
};

struct medley : bough {
  bool flag = false;
  float ratio = 0;
  std::uint64_t large = 0;
  address friend_of;
  vertex_ref corner;
  std::optional<std::int16_t> maybe;
  std::variant<std::monostate, double> either;
  std::array<std::uint8_t, 2> pair = {};
  std::map<std::string, std::int32_t> counts;
  cli::sweep::Outcome outcome;
  THRONG_EXTENDS(medley, bough, flag, ratio, large, friend_of, corner, maybe, either, pair, counts,
                 outcome)
};

const bool gateway = add_fuzz_target([](std::string_view input) {
  static const detail::type_schema schema = detail::schema_of<medley>();
  static const google::protobuf::LogSilencer quiet;
  constexpr view::graph_blocks graph{.first = 5, .count = 3};
  // The server refuses deep nesting before it gets here.
  if (std::ranges::count(input, '[') + std::ranges::count(input, '{') > 64) return;
  const view::json fields = view::json::parse(input, nullptr, false);
  if (fields.is_discarded()) return;
  try {
    const detail::byte_buffer bytes = view::bytes_of(schema, fields, graph);
    detail::byte_reader in{bytes.data(), bytes.size()};
    view::text_of(view::json_of(schema, in, graph));
    detail::decoded<medley>(in);
    expect(in.left == 0);
  } catch (const view::rejection& refusal) {
    throw input_error(refusal.what());
  }
});

}  // namespace
}  // namespace throng::test
