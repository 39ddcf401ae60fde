# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 3.13)
project(table C)
add_executable(generate generate.c)
add_custom_command(OUTPUT count.h COMMAND generate count.h DEPENDS generate)
add_library(table SHARED table.c count.h)
target_include_directories(table PRIVATE ${PROJECT_BINARY_DIR})
add_executable(prog main.c)
target_link_libraries(prog table)
