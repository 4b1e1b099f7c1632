#include "throng/support/errors.hpp"

#include <new>

namespace throng::detail {

std::string cause_of_failure() {
  try {
    throw;
  } catch (const resource_error&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

}  // namespace throng::detail
