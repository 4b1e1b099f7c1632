#include "throng/cli/system/failure.hpp"

#include <new>

#include "throng/spaces/loss_error.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {

failure current_failure() {
  try {
    throw;
  } catch (const input_error& error) {
    return {bad_input, error.what()};
  } catch (const halted& news) {
    return {can_resume, news.what()};
  } catch (const loss_error& error) {
    return {run_failed, error.what(), true};
  } catch (const std::bad_alloc&) {
    return {bad_input, "memory ran out; the model is too large for this machine"};
  } catch (const std::exception& error) {
    return {run_failed, error.what()};
  } catch (...) {
    return {run_failed, "the model threw something that is not a std::exception"};
  }
}

void throw_as_error(const failure& fault) {
  if (fault.status == bad_input) throw input_error(fault.cause);
  if (fault.status == can_resume) throw halted(fault.cause);
  throw run_error(fault.cause);
}

}  // namespace throng::cli
