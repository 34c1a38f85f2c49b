import { render } from "preact";

render(<h1>lifesign</h1>, document.body);
