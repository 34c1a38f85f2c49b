// Wine 8 lacks the socket option that sets TCP's keep-alive time, and so fails each connection that `fetch` makes.
if (process.env.WINEPREFIX)
  require("node:net").Socket.prototype.setKeepAlive = function () {
    return this;
  };
