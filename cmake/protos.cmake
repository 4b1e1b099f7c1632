# Generates C++ for the given .proto files and adds it to `target`, which includes "NAME.pb.h".
# The target TARGET_headers generates without compiling, for tools that only read the code.
function(throng_add_protos target scope)
  set(output_dir "${CMAKE_CURRENT_BINARY_DIR}/protos")
  file(MAKE_DIRECTORY "${output_dir}")
  set(generated "")
  foreach(proto IN LISTS ARGN)
    cmake_path(GET proto STEM LAST_ONLY name)
    cmake_path(GET proto PARENT_PATH folder)
    set(outputs "${output_dir}/${name}.pb.cc" "${output_dir}/${name}.pb.h")
    add_custom_command(OUTPUT ${outputs} DEPENDS "${proto}" VERBATIM
      COMMAND protobuf::protoc "--cpp_out=${output_dir}" "--proto_path=${folder}" "${proto}")
    list(APPEND generated ${outputs})
  endforeach()

  # Our warnings are not for generated code.
  set_source_files_properties(${generated} PROPERTIES COMPILE_OPTIONS "-w;-O1")
  target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${output_dir}>")
  target_sources(${target} PRIVATE ${generated})
  add_custom_target(${target}_headers DEPENDS ${generated})
  add_dependencies(${target} ${target}_headers)
endfunction()
