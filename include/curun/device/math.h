// The device's math library.
#pragma once
