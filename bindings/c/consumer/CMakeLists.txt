# A user's project. CI copies it out of the checkout, with first.c and first.cpp.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(everdelve 99 QUIET)
if(everdelve_FOUND)
  message(FATAL_ERROR "version ${everdelve_VERSION} passed for version 99")
endif()
find_package(everdelve ${WANTED_VERSION} REQUIRED)

add_executable(shared first.c)
target_link_libraries(shared PRIVATE everdelve::everdelve)

add_executable(static first.c)
target_link_libraries(static PRIVATE everdelve::static)

add_executable(wrapper first.cpp)
target_link_libraries(wrapper PRIVATE everdelve::everdelve)
