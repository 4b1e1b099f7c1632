// What processes send each other: a `frame` with its parcels and blocks, a link's `packets`, or the
// lines of a sweep's workers as its `journal` keeps them.

#include "throng/spaces/wire.hpp"

#include <algorithm>

#include <google/protobuf/stubs/logging.h>

#include "test/fuzz/target.hpp"
#include "throng/cli/sweep/journal.hpp"
#include "throng/cli/sweep/lines.hpp"
#include "throng/spaces/links/packets.hpp"
#include "throng/spaces/links/sockets.hpp"

namespace throng::test {
namespace {

void check_parcel(const detail::parcel& mail) {
  mail.for_each_record([](const detail::run_header& run, const std::byte* record) {
    header read;
    detail::read_header(read, run, record);
  });
  wire::Parcel packed = detail::pack(mail);
  expect(detail::unpack(packed).copy_of_runs() == mail.copy_of_runs());
}

void check_block(const wire::Block& packed) {
  detail::block state = detail::unpack(packed, {1, clock_kind::steps});
  state.save();
}

/// Spaces are one program, so a frame that makes no sense ends the run.
void fuzz_frame(const std::string& bytes) try {
  wire::Frame frame;
  if (!frame.ParseFromString(bytes)) return;
  if (frame.has_part()) check_block(frame.part().content());
  for (wire::Report& packed : *frame.mutable_reports()->mutable_reports()) {
    const detail::turn_report report = detail::unpack(packed);
    std::ranges::for_each(report.parcels, check_parcel);
    std::ranges::for_each(report.broadcasts, check_parcel);
    detail::pack_news(report);
  }
} catch (const run_error&) {
  return;
}

void fuzz_packets(std::string_view stream) try {
  detail::links::packet_reader reader;
  for (std::size_t piece_size = 1; !stream.empty(); ++piece_size) {
    std::string_view piece = stream.substr(0, piece_size);
    stream.remove_prefix(piece.size());
    while (!piece.empty()) reader.read(piece);
  }
} catch (const detail::links::stranger_error&) {
  return;
}

/// The first part is an outcome that gets its checksum here, and the rest is kept as it is.
void fuzz_journal(std::string_view input) {
  cli::sweep::Outcome outcome;
  if (!outcome.ParseFromString(std::string{take_part(input)})) return;
  const std::string lines = cli::sweep::to_line(outcome) + '\n' + std::string{input};
  cli::sweep::journal kept{saved_as("journal", lines), 4};
  kept.result_names();
  kept.for_each([&](const cli::sweep::Outcome& each) {
    expect(kept.has_succeeded(each.run()) == (each.status() == cli::sweep::Outcome::OK));
  });
}

const bool frames = add_fuzz_target([](std::string_view input) {
  static const google::protobuf::LogSilencer quiet;
  const std::string_view kind = take_part(input);
  if (kind == "frame") fuzz_frame(std::string{input});
  if (kind == "packets") fuzz_packets(input);
  if (kind == "journal") fuzz_journal(input);
});

}  // namespace
}  // namespace throng::test
