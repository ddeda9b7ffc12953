#pragma once

// All of Skyblue but the optional headers, which bring in Windows or another library.
#include <skyblue/adapter.h>
#include <skyblue/antialiasing.h>
#include <skyblue/app.h>
#include <skyblue/clock.h>
#include <skyblue/device.h>
#include <skyblue/error.h>
#include <skyblue/frame.h>
#include <skyblue/image.h>
#include <skyblue/input.h>
#include <skyblue/log.h>
#include <skyblue/options.h>
#include <skyblue/surface.h>
#include <skyblue/window.h>
