# A folder outside the checkout, `scratch`, and a way to run commands in it.
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

# Runs a command that must succeed, and sets `output` to all that it printed.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" COMMAND_ECHO STDOUT
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output ECHO_OUTPUT_VARIABLE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "that failed (${status}); its files are kept in ${scratch}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()
