#pragma once

#include <cstddef>
#include <vector>

#include "throng/actors/encode.hpp"
#include "throng/actors/state_type.hpp"

namespace throng {

/// The content of any message, as a field of another. `context::forward` delivers it as what it
/// was.
struct sealed {
  sealed() = default;
  template <class Content>
    requires(!std::is_same_v<Content, sealed>)
  sealed(const Content& content)  // NOLINT(google-explicit-constructor)
      : type(detail::id_of(&detail::state_type_of<Content>)), bytes(detail::encoded_size(content)) {
    detail::encode_at(bytes.data(), content);
  }

  detail::type_id type = 0;
  std::vector<std::byte> bytes;
  THRONG_STATE(sealed, type, bytes)
};

}  // namespace throng
