find_package(GTest REQUIRED)

# The C++ files of each folder make one GoogleTest program.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
foreach(file IN LISTS test_files)
    get_filename_component(area ${file} DIRECTORY)
    if(NOT TARGET ${area}_tests)
        add_executable(${area}_tests)
        target_link_libraries(${area}_tests PRIVATE grundy_app GTest::gtest_main)
        target_compile_definitions(${area}_tests PRIVATE
            GRUNDY_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
        target_compile_options(${area}_tests PRIVATE -O1 -UNDEBUG)
        set_target_properties(${area}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
        add_test(NAME ${area} COMMAND ${area}_tests --gtest_brief=1)
    endif()
    target_sources(${area}_tests PRIVATE ${file})
endforeach()
