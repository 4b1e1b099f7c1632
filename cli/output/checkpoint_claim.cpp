#include "throng/cli/output/checkpoint_claim.hpp"

#include <system_error>

#include <fmt/format.h>

#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/support/disk.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {

void claim_checkpoint_folder(const std::filesystem::path& folder,
                             std::optional<lock_file>& lock) try {
  detail::make_folder(folder);
  const detail::checkpoint_folder must_be_readable{folder};
  // Its own name, so that one folder can serve --out too.
  if (!lock.emplace(folder / ".throng-checkpoint-lock").held()) {
    throw input_error(fmt::format("{}: another run is writing to this folder", folder.string()));
  }
} catch (const std::system_error& error) {
  throw input_error(fmt::format("{}: cannot use it as the checkpoint folder: {}", folder.string(),
                                error.code().message()));
}

}  // namespace throng::cli
