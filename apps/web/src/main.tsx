import { render } from "preact";
import { App } from "./app/app.js";
import { Router } from "./app/route.js";
import "./styles/index.css";

render(
  <Router>
    <App />
  </Router>,
  document.body.appendChild(document.createElement("div")),
);
