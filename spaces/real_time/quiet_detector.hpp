#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <wire.pb.h>

namespace throng::detail {

/// Finds the moment at which all spaces are idle and no work is on any link.
///
/// A space that falls idle tells space 0 how many frames it has sent to and received from each
/// other. Only a frame can wake it. The first space to wake after its report was woken by a frame
/// sent before its sender's report, which leaves that link's two counts unequal. So if all counts
/// agree, none has woken.
class quiet_detector {
public:
  quiet_detector(unsigned rank, unsigned spaces);

  void count_sent(unsigned peer);
  void count_received(unsigned peer);
  /// Every space has to report again.
  void restart();

  /// This space's counts, unless it has reported the same already.
  std::optional<wire::Idle> report();
  /// These two are for space 0, which must be idle itself when it asks.
  void hear(unsigned peer, const wire::Idle& counts) { reports_[peer] = counts; }
  bool is_quiet(std::span<const unsigned> peers);

private:
  unsigned rank_;
  wire::Idle counts_;
  bool is_reported_ = false;
  std::vector<std::optional<wire::Idle>> reports_;
};

}  // namespace throng::detail
