# What Throng asks of the build that uses it. Both the build and the installed package read this.

# Sets `result` to a sentence if this compiler cannot build `part`, and else to nothing. The part is
# `engine`, or a `model` that links an installed one.
function(throng_object_to_compiler part result)
  set(oldest_GNU 12)
  set(oldest_Clang 14)
  if(part STREQUAL engine)
    # Before this, clang cannot compile libstdc++'s views, nor our explicit instantiations.
    set(oldest_Clang 16)
  endif()

  set(id "${CMAKE_CXX_COMPILER_ID}")
  set(version "${CMAKE_CXX_COMPILER_VERSION}")
  set(sentence "")
  if(NOT DEFINED oldest_${id} OR version VERSION_LESS "${oldest_${id}}")
    string(CONCAT sentence
      "A Throng ${part} takes at least g++ ${oldest_GNU} or clang ${oldest_Clang} to build, but this "
      "compiler is ${id} ${version}. Choose another in a fresh build folder, as with "
      "-DCMAKE_CXX_COMPILER=clang++-19 after `apt install clang-19`.")
  endif()
  set(${result} "${sentence}" PARENT_SCOPE)
endfunction()

# Sets `result` to whether nobody has chosen how to optimize, in which case CMake does not.
function(throng_lacks_build_type result)
  if(CMAKE_BUILD_TYPE OR CMAKE_CONFIGURATION_TYPES OR CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    set(${result} FALSE PARENT_SCOPE)
  else()
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# The options of a user's files are the user's to choose, so this only warns.
function(throng_warn_without_build_type)
  throng_lacks_build_type(lacks)
  if(lacks)
    message(WARNING
      "No build type is set. Throng's loops are compiled along with your handlers, and will be many "
      "times slower without optimization. Configure with -DCMAKE_BUILD_TYPE=Release.")
  endif()
endfunction()
