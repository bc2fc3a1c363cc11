# A user's project. It takes grundy from the git URL in GRUNDY_URL, or else from an install.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(GRUNDY_URL)
    include(FetchContent)
    FetchContent_Declare(grundy GIT_REPOSITORY ${GRUNDY_URL} GIT_TAG ${GRUNDY_TAG})
    FetchContent_MakeAvailable(grundy)
else()
    find_package(grundy 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE grundy::grundy)
