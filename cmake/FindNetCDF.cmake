# Finds the NetCDF C library, which is loaded at run time and not linked. Defines NetCDF::headers
# and NetCDF_SONAME.

find_path(NetCDF_INCLUDE_DIR netcdf.h)
find_library(NetCDF_LIBRARY netcdf)
mark_as_advanced(NetCDF_INCLUDE_DIR NetCDF_LIBRARY)

if(NetCDF_LIBRARY)
  file(REAL_PATH "${NetCDF_LIBRARY}" _netcdf_file)
  string(REGEX MATCH "libnetcdf\\.so(\\.[0-9]+)?" NetCDF_SONAME "${_netcdf_file}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(NetCDF
  REQUIRED_VARS NetCDF_LIBRARY NetCDF_INCLUDE_DIR NetCDF_SONAME)

if(NetCDF_FOUND AND NOT TARGET NetCDF::headers)
  add_library(NetCDF::headers INTERFACE IMPORTED)
  target_include_directories(NetCDF::headers INTERFACE "${NetCDF_INCLUDE_DIR}")
endif()
