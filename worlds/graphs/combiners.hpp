#pragma once

#include <concepts>
#include <limits>

// A combiner merges values into one: the mail to a vertex, or what vertices give an aggregator. It
// has a `value_type`, an `identity()`, and an `add(value_type& so_far, const value_type& more)`.
namespace throng {

/// By `+=`, from `T{}`.
template <class T>
struct sum_of {
  using value_type = T;

  static constexpr T identity() { return T{}; }
  static constexpr void add(T& so_far, const T& more) { so_far += more; }
};

template <class T>
  requires std::numeric_limits<T>::is_specialized
struct least_of {
  using value_type = T;
  using limits = std::numeric_limits<T>;

  static constexpr T identity() {
    return limits::has_infinity ? limits::infinity() : limits::max();
  }
  static constexpr void add(T& so_far, T more) { so_far = more < so_far ? more : so_far; }
};

template <class T>
  requires std::numeric_limits<T>::is_specialized
struct greatest_of {
  using value_type = T;
  using limits = std::numeric_limits<T>;

  static constexpr T identity() {
    return limits::has_infinity ? -limits::infinity() : limits::lowest();
  }
  static constexpr void add(T& so_far, T more) { so_far = so_far < more ? more : so_far; }
};

template <class C>
concept combiner = requires(typename C::value_type& so_far) { C::add(so_far, C::identity()); };

/// As the first argument of a call, this gives its handlers an `aggregator`, and has the call
/// return what they have added.
template <combiner C>
struct aggregate_tag {};
template <combiner C>
inline constexpr aggregate_tag<C> aggregate{};

/// One block's part of an aggregate. The parts are combined in block order.
template <combiner C>
class aggregator {
public:
  using value_type = typename C::value_type;

  explicit aggregator(value_type& part) : part_(&part) {}

  void add(const value_type& more) const { C::add(*part_, more); }
  /// For changing a large value in place.
  value_type& operator*() const { return *part_; }
  value_type* operator->() const { return part_; }

private:
  value_type* part_;
};

}  // namespace throng
