/* A process that nobody may open. It says when that holds, and ends with its input. */
#include <windows.h>

#include <stdio.h>

int main(void) {
  ACL nobody;
  SECURITY_DESCRIPTOR security;
  if (!InitializeAcl(&nobody, sizeof nobody, ACL_REVISION) ||
      !InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION) ||
      !SetSecurityDescriptorDacl(&security, TRUE, &nobody, FALSE) ||
      !SetKernelObjectSecurity(GetCurrentProcess(), DACL_SECURITY_INFORMATION, &security))
    return 1;
  puts("guarded");
  fflush(stdout);
  getchar();
  return 0;
}
