#pragma once

#include "throng/spaces/links/gathering.hpp"

namespace throng::detail::links {

/// Where a process ended up.
struct seat {
  unsigned rank = 0;
  unsigned size = 0;
};

// The two sides of gathering a job. Each returns once every space is linked to every other.
//
//   member                       coordinator
//   hello                  ->
//                          <-    verdict
//                          <-    listen, once all have come
//   listening_port         ->
//                          <-    roster
//   greeting and verdict, between each two members
//   ready                  ->
//                          <-    start, once all are ready

seat gather_as_coordinator(const job& wanted, mesh& links, gathering& others);
seat gather_as_member(const job& wanted, mesh& links, gathering& others);

}  // namespace throng::detail::links
