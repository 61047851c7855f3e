// Unreal's and Windows' macros that take ordinary names, each defined so that any use fails to
// compile. Include it before the code under test.
#pragma once

// These come first, because libstdc++ removes `min` and `max`, and uses some of the names itself.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <new>
#include <optional>
#include <sstream>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#define check(...) @
#define checkf(...) @
#define verify(...) @
#define ensure(...) @
#define TEXT(...) @
#define PI @
#define INDEX_NONE @

#define min(...) @
#define max(...) @
#define near @
#define far @
#define small @
#define interface @
#define pascal @
#define VOID @
#define ERROR @
#define CONST @
#define DELETE @
#define IN @
#define OUT @
#define OPTIONAL @
#define OPAQUE @
#define GetObject @
