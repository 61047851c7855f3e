# A user's project. CI copies it out of the checkout, with first.cpp, and first.c as game.c.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(everdelve 99 QUIET)
if(everdelve_FOUND)
  message(FATAL_ERROR "version ${everdelve_VERSION} passed for version 99")
endif()

find_package(everdelve 0.1 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE everdelve::everdelve)  # or everdelve::static

add_executable(static game.c)
target_link_libraries(static PRIVATE everdelve::static)

add_executable(wrapper first.cpp)
target_link_libraries(wrapper PRIVATE everdelve::everdelve)
