#include "throng/cli/request/deployment.hpp"

#include "throng/cli/request/objector.hpp"

namespace throng::cli {

void check_deployment(const deployment& where, std::span<const argument> given) {
  const objector refuse(given);
  const bool over_ssh = where.hosts.has_value();
  const bool in_batch = where.job_dir.has_value();
  const bool by_hand = where.coordinator.has_value();
  const bool is_tls = where.transport == transport_kind::tls;

  refuse({"job-dir"}, over_ssh, "cannot go with --hosts; choose one way to start");
  refuse({"coordinator"}, over_ssh, "cannot go with --hosts; choose one way to start");
  refuse({"coordinator"}, in_batch, "cannot go with --job-dir; choose one way to start");
  refuse({"spaces"}, over_ssh, "cannot go with --hosts, whose file gives the number of spaces");
  refuse({"spaces"}, in_batch, "cannot go with --job-dir, where mpirun or srun gives the number");

  refuse({"ssh"}, !over_ssh, "needs --hosts FILE");
  refuse({"listen"}, !over_ssh && !in_batch, "needs --hosts FILE or --job-dir DIR");
  refuse({"rank"}, !by_hand, "needs --coordinator HOST:PORT");
  refuse({"credentials"}, !by_hand, "needs --coordinator HOST:PORT; other jobs make their own");

  refuse({"credentials"}, !is_tls, "cannot go with --transport tcp, which checks nobody");
  refuse({"coordinator"}, is_tls && !where.credentials_dir,
         "needs --credentials DIR, which the command 'credentials DIR' makes");
  refuse({"rank"}, where.rank == 0U && !where.spaces,
         "space 0 is the coordinator, and needs --spaces N");
  refuse({"rank"}, where.spaces && where.rank >= where.spaces,
         "must be below --spaces, since ranks count from 0");
}

}  // namespace throng::cli
