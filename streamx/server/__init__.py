"""The server: `/act`, `/search`, `/health` and `/wechat`, on Starlette."""
