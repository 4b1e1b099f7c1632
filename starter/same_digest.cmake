# PROGRAM must reach the same state on one space and on two. It will not if a handler depends on
# anything outside the model, such as a global variable or a random generator of its own.
cmake_minimum_required(VERSION 3.22)

foreach(spaces 1 2)
  execute_process(COMMAND "${PROGRAM}" --steps 50 --spaces ${spaces} --json
    OUTPUT_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)
  string(JSON digest_on_${spaces} GET "${report}" digest)
endforeach()

if(NOT digest_on_1 STREQUAL digest_on_2)
  message(FATAL_ERROR "the digest is ${digest_on_1} on one space, but ${digest_on_2} on two")
endif()
