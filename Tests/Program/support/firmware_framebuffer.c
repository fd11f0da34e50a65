// A kernel module that offers the RGB565 framebuffer of `vga=0x314` to simpledrm, as CONFIG_SYSFB_SIMPLEFB would.
#include <linux/module.h>
#include <linux/platform_data/simplefb.h>
#include <linux/platform_device.h>
#include <linux/screen_info.h>

static int __init offer_framebuffer(void) {
  struct simplefb_platform_data mode = {
      .width = screen_info.lfb_width,
      .height = screen_info.lfb_height,
      .stride = screen_info.lfb_linelength,
      .format = "r5g6b5",
  };
  struct resource memory = DEFINE_RES_MEM(screen_info.lfb_base, PAGE_ALIGN(mode.height * mode.stride));
  return PTR_ERR_OR_ZERO(platform_device_register_resndata(NULL, "simple-framebuffer", 0, &memory, 1, &mode, sizeof mode));
}

module_init(offer_framebuffer);
// The kernel lets only such modules make platform devices.
MODULE_LICENSE("GPL");
