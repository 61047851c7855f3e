# The C programs that check a platform, built on its SDK. Run them in the project's root.
cmake_minimum_required(VERSION 3.16)
project(checks C)
find_package(everdelve REQUIRED)

set(examples ../../../examples/c)
add_executable(harness ${examples}/harness.c)
add_executable(golden ${examples}/golden.c)
add_executable(golden_static ${examples}/golden.c)
target_link_libraries(harness PRIVATE everdelve::everdelve)
target_link_libraries(golden PRIVATE everdelve::everdelve)
target_link_libraries(golden_static PRIVATE everdelve::static)

if(WIN32)
  add_executable(held_save ../held_save.c)
  target_link_libraries(held_save PRIVATE everdelve::everdelve)
  add_custom_command(TARGET golden POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:everdelve::everdelve> $<TARGET_FILE_DIR:golden>)
endif()
