#pragma once
enum { SRUN = 2, SSTOP = 4, SZOMB = 5, P_WEXIT = 0x2000 };
