# Parses a file as a user's compiler would. Sets `compiled` and `diagnostics`.
function(check_syntax file)
  set(ENV{LC_ALL} C) # Plain quotes, in English.
  execute_process(
    COMMAND "${COMPILER}" -std=c++20 -fsyntax-only "-I${BUILD_DIR}/include" ${ARGN} "${file}"
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(COMPARE EQUAL "${status}" 0 compiled)
  set(compiled ${compiled} PARENT_SCOPE)
  set(diagnostics "${output}" PARENT_SCOPE)
endfunction()
